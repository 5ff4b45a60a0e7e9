"""How many windows fit?

A text has 100 tokens, and no markers. How many 5-grams does it contain, counting any repeats?
"""

ANSWER = 96
WRONG = {
    20: "That cuts the text into separate pieces. The windows overlap, moving one token at a time.",
    95: "Nearly. Try your rule on a text of just five tokens, which has one 5-gram.",
    99: "That is the number of bigrams. A wider window reaches the end sooner.",
    100: "The last few tokens cannot start a 5-gram, since too few tokens follow them.",
}
WORKING = "100 - 5 + 1"
HINTS = ["Six tokens gave four trigrams. How many tokens at the end could not start one?"]
EXPLANATION = """
Every token but the last four starts one. In general, $m$ tokens hold $m - n + 1$ n-grams, so a
wider window gives you almost exactly as many to count.
"""
