source [file dirname [info script]]/zoo.tcl

test "32 sprites change at will" {
    expect_eq [parade zoo0 32 200] 32
}

test "of 48 that change at will, those that show are right" {
    expect {[parade zoo0 48 100] >= 16}
}
