"""What a visitor reads while a server that has just woken compiles its engine."""

COMPILING = "Getting the game engine ready. Only a server's first visitor waits for this…"
MEANWHILE = (
    "**While you wait: is War all luck?** Each player turns up a card, and the higher takes both. "
    "A tie starts a war, with more cards at stake. You never choose which card to play.\n\n"
    "But you do choose the order in which won cards go back under your pile, and that decides "
    "which cards meet next time round. If nobody ever mixes them, a game can repeat for ever.\n\n"
    "Make a guess before the answer comes: how often would you win with all four aces, and no "
    "other card?"
)
