"""What terminal commands share: options, output and start-up."""
