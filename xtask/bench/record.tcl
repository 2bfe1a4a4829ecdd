test "the song's first minute" {
    frames 1
    save_sound $::given(wav) 60
}
