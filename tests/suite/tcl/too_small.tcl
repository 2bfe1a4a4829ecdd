test -cold "the screen says what the game needs" {
    wait_until {[string match "*This game needs an MSX2 with 64 KB of RAM and 128 KB of VRAM.*" [screen_text]]} 30
}
