"""What people work on and with whom, and who could review a submission."""
