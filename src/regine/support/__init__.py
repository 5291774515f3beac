"""What any program needs: checks on arguments, and safe writing of files and messages."""
