proc sign {} {text_at [word [word level.spawns]+property.WORDS]}

test "lines break at spaces, and in Japanese anywhere but before a full stop" {
    expect_eq [text_at texts.hello] {Hello, "you"!}
    expect_eq [split [text_at texts.long] \n] [list "The quick brown fox jumps over the" \
        "lazy dog and then goes home to" "sleep for a very long time until" "" "the morning comes."]
    expect_eq [text_at texts.narrow] "one two\nthree"
    call text.set_language a language.ES
    expect_eq [split [text_at texts.long] \n] {あいうえおかきくけこさしすせそたちつてとなにぬねのは ひ。ふへほ}
}

test "numbers are filled in, and a missing translation is the first language's" {
    set_word numbers.gems 40000
    expect_eq [text_at texts.ask] "You have 40000 gems.\n\nBuy?\n> Yes\n> No"
    call text.set_language a language.ES
    expect_eq [lmap name {hello ask only} {text_at texts.$name}] [list "¡Hola; señor!" "Tienes 40000.\n> Sí\n> No" "Only this"]
    call text.set_language a 9
    expect_eq [byte text.language] [address language.EN]
}

test "a level brings its own texts, in the language of the moment" {
    call level.load hl levels.town
    expect_eq [sign] "North:\nthe café"
    call text.set_language a language.ES
    expect_eq [sign] "Al norte"
    call level.load hl levels.field
    expect_eq [list [sign] [text_at texts.gate]] {Cerrado Cerrado}
    call text.set_language a language.EN
    expect_eq [sign] Closed
}
