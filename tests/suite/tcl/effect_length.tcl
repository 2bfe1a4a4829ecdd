test "half a second is 25 frames" {
    call music.stop
    call effect.play hl effects.blast
    frames 2
    for {set count 0} {![is_silent]} {incr count} {frames 1}
    expect {abs($count - 25) <= 1}
}
