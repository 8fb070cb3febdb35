"""Authors as people: who is who, what each works on, and who could review a submission."""
