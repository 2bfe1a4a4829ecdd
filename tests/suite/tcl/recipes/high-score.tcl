proc play_round {points} {
    for {set point 0} {$point < $points} {incr point} {
        hold space 2
        frames 3
    }
    expect_eq [word score] $points
    hold esc 2
    wait_until {[word score] == 0}
    frames 5
}

test "the best score outlasts a worse one and a reset" {
    play_round 3
    play_round 1
    restart
    expect_eq [word best] 3
}
