"""Who wins, and how much do aces matter?"""
