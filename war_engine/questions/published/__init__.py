"""Do we agree with what others have published?"""
