proc hit {} {
    set health [dict get [lindex [actors boss_*] 0] health]
    wait_until {[dict get [lindex [actors boss_*] 0] y] in {10 11 12 13 14}}
    hold space 2
    wait_until {[actors boss_*] eq {} || [dict get [lindex [actors boss_*] 0] health] < $health} 1
}

test "the boss fires, rages after three hits and is gone after six" {
    wait_until {[byte [word player]+Actor.blink]}
    hit
    hit
    frames 70
    expect_eq [actors boss_rages] {}
    hit
    wait_until {[actors boss_rages] ne {}} 2
    set before [pixels 96 100 64 8]
    hit
    hit
    hit
    frames 3
    expect {[actors boss_*] eq {} && [pixels 96 100 64 8] ne $before}
}
