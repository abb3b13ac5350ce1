"""What `carlore serve` runs: the gateway's server, the bot, and the chores beside them."""
