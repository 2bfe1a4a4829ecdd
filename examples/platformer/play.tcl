# A short game, for the jam page's GIF and for the profiler.

step
save_screenshot build/title.png
start_game
start_gif build/play.gif
meadow_to_plank
save_screenshot build/play.png
meadow_to_ladder
climb down 20
set beetle [stun]
break_gate $beetle 356 49 19
lift $beetle
walk_to 400
beat_spiker right
walk_to 488
stop_gif
