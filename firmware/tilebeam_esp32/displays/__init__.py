"""The screens: colour panels, the SSD1306 and WS2812 matrices."""
