source [file dirname [info script]]/sliding.tcl

test "at a pixel and a half a frame, every frame shows the map, before the jump and after it" {
    call bar.show
    start_sliding 600 0
    each_frame scroll.update
    call scroll.across hl 0x180
    call scroll.loop hl 677 de 165
    for {set frame 0} {$frame < 100} {incr frame} {lappend places [lindex [expect_next_frame] 0]}
    expect {abs([lindex $places end] - ([lindex $places 0] + 99 * 1.5 - 512)) <= 2}
}
