"""What comes in and what goes out, in the same terms for every transport."""
