"""What is learned and noticed: one package for each kind of finding."""
