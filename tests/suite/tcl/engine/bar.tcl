source [file dirname [info script]]/common.tcl

test "the bar keeps its pixels while the camera moves, and can be drawn on" {
    call bar.show
    call music.play hl songs.theme
    call level.draw
    each_frame scroll
    put target 0 448
    wait_until {[position camera.x] eq {0 448}}
    expect_eq [lindex [pixels 0 193 6 1] 0] 222333
    call screen.fill a 5 d 2 e 193 b 3 c 1
    call screen.wait_for_command
    expect_eq [lindex [pixels 0 193 6 1] 0] 225553
}

test "the disk can be read while the bar shows, and the bar comes back" {
    call bar.show
    call level.load hl levels.field
    set ::splits 0
    whenever bar.interrupt.switch {incr ::splits}
    frames 11
    expect {$::splits in {10 11}}
}
