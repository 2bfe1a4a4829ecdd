# The game's own tests, which `msxkit test` runs.

test "the player starts at (16, 16)" {
    frames 2
    set sprite [lindex [sprites] 0]
    expect_eq [list [dict get $sprite x] [dict get $sprite y]] {16 16}
}

test "a cursor key moves the player a pixel a frame" {
    hold right 10
    hold up 3
    expect_eq [word player.x] 26
    expect_eq [word player.y] 13
}

test "a wall stops the player" {
    hold left 60
    expect_eq [word player.x] 8
}

test "the music plays" {
    wait_until {![is_silent]} 1
}
