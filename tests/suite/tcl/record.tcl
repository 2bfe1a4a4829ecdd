test "two seconds are recorded" {
    save_sound $::given(wav) 2
}
