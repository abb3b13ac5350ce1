# What users type, in lower case and simplified characters.

# A regular expression for each place in a list. -1 is the last.
ordinals:
  1: '第[一1]|头一?个|方案[一1]|\b(first|1st|top one)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(1|one)\b'
  2: '第[二两2]|方案[二2]|\b(second|2nd)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(2|two)\b'
  3: '第[三3]|方案[三3]|\b(third|3rd)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(3|three)\b'
  4: '第[四4]|方案[四4]|\b(fourth|4th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(4|four)\b'
  5: '第[五5]|方案[五5]|\b(fifth|5th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(5|five)\b'
  6: '第[六6]|方案[六6]|\b(sixth|6th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(6|six)\b'
  7: '第[七7]|方案[七7]|\b(seventh|7th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(7|seven)\b'
  8: '第[八8]|方案[八8]|\b(eighth|8th)\b|(\b(number|no\.?|option|solution|fix|thread) ?|#)(8|eight)\b'
  -1: '最后[一那]?[个条项种帖]|\b(last|bottom) (one|option|item|solution|fix|cause|answer|thread|post)\b'

# Latin words that Chinese speakers type too. A message of only these, cars and numbers keeps the language.
neutral_words: [
  ok, okay, k, hi, abs, esp, esc, epc, eps, ecu, obd, egr, pcv, dpf, gpf, tpms, acc, cvt, dsg, dct, at, mt, amt,
  led, usb, gps, etc, app, carplay, carlife, tsi, tfsi, gti, suv, mpv, ev, phev, eco, auto, hold, autohold, vin,
]
