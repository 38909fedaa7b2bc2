"""The framework of the tools: screens, views, undo and the widget. It knows nothing of tiles."""
