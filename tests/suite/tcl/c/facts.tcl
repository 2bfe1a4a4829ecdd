test "C has the runtime's numbers" {
    foreach name $::given(names) actual [value facts] expected $::given(expected) {expect_eq $actual $expected $name}
}
