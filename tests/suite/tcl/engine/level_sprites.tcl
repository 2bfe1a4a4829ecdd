source [file dirname [info script]]/zoo.tcl

test "each level shows its own sprites" {
    foreach zoo {zoo0 zoo3 zoo1 zoo1 zoo4 zoo2 zoo0} {
        crowd {}
        call level.load hl levels.$zoo
        expect_eq [parade $zoo 30 12] 30
    }
}
