"""What a console is made of. Each base class here is also the quiet stand-in for its part."""
