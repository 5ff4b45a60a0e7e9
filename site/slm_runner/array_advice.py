"""Help for NumPy's errors, as rules of the kind that `advice` applies."""

ARRAY_RULES: list[tuple[type[BaseException], str, str, str]] = [
    (
        TypeError,
        "arrays can be converted to Python scalars",
        "",
        "This needs one number and was given a whole array. The `math` functions take one number "
        "at a time: for an array, use NumPy's own, such as `np.log` and `np.exp`.",
    ),
    (
        TypeError,
        "Cannot cast ufunc .*float.* to dtype..int",
        "",
        "An array of whole numbers can't take fractions in place. Make a new array instead: "
        "write `a = a / b` rather than `a /= b`.",
    ),
    (
        TypeError,
        r"Cannot interpret '\d+' as a data type",
        "",
        "A shape is one argument, so it needs brackets of its own: `np.zeros((2, 3))`.",
    ),
    (
        ValueError,
        "cannot reshape array",
        "",
        "`reshape` keeps every entry, so the new sizes must multiply to the number of entries. "
        "Print the `.shape`, and work the sizes out from it.",
    ),
    (
        IndexError,
        "out of bounds for array of dimension|too many indices for array",
        "",
        "This array has fewer axes than the code expects. Print its `.shape`. `table[i]` is flat, "
        "with only axis 0, while `table[[i]]` is a table of one row.",
    ),
    (
        IndexError,
        "out of bounds for axis",
        "",
        "That position is past the end of the array. Print its `.shape`: axis 0 counts the rows "
        "and axis 1 the columns, and one entry is `table[row, column]`.",
    ),
    (
        ValueError,
        "broadcast|matmul|not aligned",
        "",
        "The shapes of these arrays don't fit together. Print each `.shape`. For `a @ b`, the "
        "last size of `a` must equal the first size of `b`.",
    ),
    (
        ValueError,
        "truth value of an array",
        "",
        "Comparing arrays gives one answer for each element. Use `.all()`, `.any()` or "
        "`np.allclose(a, b)` to get a single one.",
    ),
]
