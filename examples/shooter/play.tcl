# The tests' bot plays the second stage, for the jam page's GIF and for the profiler.
# The GIF shows the boss, where the screen stands still. With scrolling, a GIF is five times as large.

step
save_screenshot build/title.png
go_to_level canyon
await_stage
press space
until {[is_there SCARAB]} fly
until {[llength [shots gun.*]] >= 3} fly
save_screenshot build/play.png
until {[word camera.y] < 64} fly
start_gif build/play.gif
for {set frame 0} {$frame < 11 * 60} {incr frame $::THINK_FRAMES} {
    fly
    step $::THINK_FRAMES
}
stop_gif
