# The log odds that an asker's later post reports the fix. `benchmarks/outcomes.py --fit` writes these.
bias: -0.51
words: 0.58
meaning: 1.77
confirms: 0.59
reveals: 0.02
succeeds: 0.21
names_fix: 0.77
passes: -0.85
fails: -0.24
goes_on: -1.36
plans: -0.27
later_posts: -1.8
haste: -0.85
