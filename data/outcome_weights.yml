# The log odds that an asker's later post reports the fix. `benchmarks/outcomes.py --fit` writes these.
bias: -0.66
words: 0.54
meaning: 2.03
confirms: 0.54
reveals: 0.35
succeeds: 0.41
names_fix: 0.67
passes: -1.16
fails: -0.56
goes_on: -1.84
plans: -0.15
later_posts: -2.0
haste: -1.09
