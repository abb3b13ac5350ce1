"""What an operator watches: metrics, logs and health. None of them holds a message's text."""
