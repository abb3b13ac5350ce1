# How symptoms become problems. Each entry is a key of the lexicon; any other symptom is a problem as it stands.

# Counted alone, and also with each part that a question names: "noise", and "sunroof noise".
placed: [noise, shaking, oil_leak, water_leak, air_leak, smell, fogging, rust, slipping]

# Counted only with a part, since "not working" alone tells an owner nothing.
vague: [leak, not_working, no_light, no_sound, no_connection, wont_open, wont_close, sticking, flickering, wrong_reading, crack]

# Mishaps that say nothing about the car, and parts that are no one place.
ignored: [scratch, dent, flat_tire, engine_oil, fuel, fluid, switch, sensor, module]
