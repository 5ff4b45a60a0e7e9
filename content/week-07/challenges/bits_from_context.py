"""What is the clue worth?

With no context, a model gives "hatter" a probability of 1/1024. After "the mad", it gives it 1/4.
The next word is indeed "hatter". How many bits of surprisal did the context save?
"""

ANSWER = 8
WORKING = "10 - 2"
WRONG = {
    256: "The word became 256 times as likely. How many doublings is that?",
    10: "That is the surprisal with no context. Some is left even with the clue.",
    2: "That is the surprisal that is left. How much was there before?",
    5: "You divided one surprisal by the other. A saving is a difference.",
    -8: "The size is right. The surprisal went down, so the saving is positive.",
}
HINTS = ["1024 is 2 to the power 10. Find both surprisals, and subtract."]
EXPLANATION = """
The surprisal falls from 10 bits to 2. Context can cost bits as well: if the next word had been
"teapot", the model would have done better not to expect a hatter.
"""
