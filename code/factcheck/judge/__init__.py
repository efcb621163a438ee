"""From texts and values to facts and findings. Nothing here touches a file."""
