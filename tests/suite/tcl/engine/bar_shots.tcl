source [file dirname [info script]]/common.tcl

test "screenshots while sprites are drawn, music plays and the camera moves" {
    call bar.show
    call music.play hl songs.theme
    call level.draw
    set shots [open $::given(folder)/shots w]
    each_frame scroll
    set ::gamma 1
    set ::maxframeskip 0
    set ::throttle on
    set number 0
    foreach {x y} {0 3 256 64 256 65 256 70 0 130 0 257 0 448} {
        if {[view_register 25]} {incr x $number}
        put target $x $y
        wait_until {[position camera.x] eq [list $x $y]}
        frames 40
        screenshot -raw $::given(folder)/[incr number].png
        save_screenshot ${number}_own.png
        puts $shots "$number $x $y"
    }
    close $shots
    expect_eq [lindex [pixels 0 193 6 1] 0] 222333
}
