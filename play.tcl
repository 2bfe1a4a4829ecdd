# A short game, for the jam page's GIF and for the profiler.

await_menu
save_screenshot build/title.png
tap space
await_play
start_gif build/play.gif
walk 7,20 13,20 14,20 7,20 7,16 10,16
frame_with {}
save_screenshot build/play.png
walk 19,16 22,16 26,17 27,18
cut_through down 27 19
walk 27,21 27,18 26,17 26,8
frame_with {}
stop_gif
