# The second stage, flown by the tests' pilot, for the jam page's GIF and for the profiler.
# The GIF is of its boss, because a second of scrolling takes five times the bytes of one that stands still.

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
