"""What `carlore serve` runs: the web server, the bot, and the jobs beside them."""
