hold right 10
save_screenshot build/play.png
