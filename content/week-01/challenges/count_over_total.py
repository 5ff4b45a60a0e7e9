"""Count over total

In a pile of café orders, the words "a cup of" are followed by "tea" 9 times, by "coffee" 6 times,
by "cocoa" 4 times and by "soup" once. Nothing else ever follows them.

Estimate the probability that the next word after "a cup of" is "coffee". You can answer with a
decimal or a fraction.
"""

ANSWER = 6 / 20
WORKING = "6 / (9 + 6 + 4 + 1)"
WRONG = {
    6: "That is the count. A probability is between 0 and 1: what do you divide the count by?",
    6 / 4: "Four different words can follow, but the total counts every time one did.",
    1 / 4: "That treats the four words as equally likely, but some came next more often.",
    6 / 14: "You divided by the other words only. The total includes the coffees too.",
    6 / 19: "Your total is one short. Did you count the soup?",
    30: "That is the percentage. Write it as `30%`, or as a number between 0 and 1.",
}
HINTS = [
    'How many times does "a cup of" occur altogether?',
    'Add up all four counts. Then divide the count for "coffee" by that total.',
]
EXPLANATION = """
Coffee came next in 6 of the 20 cases, which is 0.3. Tea gets 0.45, cocoa 0.2 and soup 0.05.
Together the four make exactly 1, because one of them came next every time.
"""
