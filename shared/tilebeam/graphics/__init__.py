"""What is drawn: pixels, colours, fonts and animations."""
