test "the game has seen the right number" {
    expect_eq [word seen] $::given(expected)
}
