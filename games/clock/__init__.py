"""The job that closes the phases whose deadlines have passed."""
