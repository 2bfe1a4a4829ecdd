# A short game, for `msxkit capture` and `msxkit profile`.

start_gif build/play.gif 2
hold right 70
hold {right down} 40
hold down 50
save_screenshot build/play.png 2
hold left 60
