"""What lets several `carlore serve` processes act as one."""
