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

foreach {way pace from to} {down 0x100 300 44 up -0x100 44 300} {
    test "and $way, in a level that could scroll sideways" [list apply {{speed from to} {
        call bar.show
        start_sliding 137 [expr {$from - 20 * $speed / 0x100}]
        each_frame scroll.update
        call scroll.down hl $speed
        call scroll.loop hl $from de $to
        for {set frame 0} {$frame < 60} {incr frame} {set y [lindex [expect_next_frame] 1]}
        expect {abs($y - $to - 40 * $speed / 0x100) <= 4}
        each_frame scroll
        travel 100 $y
    }} $pace $from $to]
}
