r"""A conditional probability by hand

Here is a corpus of one sentence:

> the dog saw the cat and the cat saw a cat chase the hen past the cat flap

What is $P(\text{cat} \mid \text{the})$?
"""

ANSWER = 3 / 5
WRONG = {
    3: 'That is how often "the cat" occurs. Out of how many chances?',
    3 / 4: 'You divided by the count of "cat". Divide by the count of the context, "the".',
    4 / 5: 'You counted every "cat". Count only those that come straight after "the".',
    3 / 17: 'You divided by all the pairs. Given "the", only pairs that start with "the" count.',
    4 / 18: 'That is the probability of "cat" with no clue. Look only at what follows "the".',
    1 / 3: 'Three different words follow "the", but not equally often. Use their counts.',
    0: 'That is "the" after "cat". The word after the bar is the one that comes first.',
}
HINTS = [
    'Find every "the", and write down the word that comes straight after it.',
    'You should have five words. What share of them are "cat"?',
]
EXPLANATION = """
"The" is followed by dog, cat, cat, hen and cat: three out of five. The cat in "a cat" plays no
part, because it does not fit the clue.
"""
