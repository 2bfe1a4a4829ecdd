# A short game, for the jam page's GIF and for the profiler.

step
save_screenshot build/title.png
start_game
start_gif build/play.gif
leap 256
run_to 440
save_screenshot build/play.png
ferry 1120 1248
stop_gif
