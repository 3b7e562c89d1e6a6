"""For a client that makes the edits in Word itself: what it should do, and whether Word then did it."""
