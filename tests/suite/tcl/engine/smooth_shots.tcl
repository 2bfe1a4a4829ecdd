source [file dirname [info script]]/sliding.tcl

test "screenshots of every frame while music plays and the camera moves" {
    call bar.show
    call music.play hl songs.theme
    start_sliding 100 44
    set shots [open $::given(folder)/shots w]
    set ::gamma 1
    # openMSX draws every frame only while it records.
    record start -videoonly $::given(folder)/all.avi
    frames 3
    set number 0
    foreach {count across down} {20 1 0 9 -1 1 12 -2 0 5 2 -1 4 7 0 4 -6 3} {
        for {} {$count > 0} {incr count -1} {
            lassign [position camera.x] x y
            put target [expr {$x + $across}] [expr {$y + $down}]
            wait_for frame.wait
            wait_for frame.wait.awake
            put target {*}[position camera.x]
            set camera [position camera.x]
            save_screenshot [incr number]_own.png
            frames 1
            # By then openMSX has finished the picture of the frame in which the camera moved.
            seconds 0.009
            screenshot -raw $::given(folder)/$number.png
            puts $shots "$number $camera"
        }
    }
    close $shots
    record stop
}
