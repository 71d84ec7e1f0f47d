"""What came in and what went out: requests, deliveries, and a trial of one sentence."""
