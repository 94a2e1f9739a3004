-- Reads the JSON of a Piena export. Lists count from 1, and null is nil. This file is in the public domain (CC0).
local utf8 = require("utf8")

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

local function fail(at)
  error("The JSON is broken at byte " .. at, 0)
end

-- Each reader takes the position of a value's first byte, and returns the value and the position after it.
local function readString(text, at)
  local result = ""
  at = at + 1
  while true do
    local stop = text:find('["\\]', at) or fail(at)
    result = result .. text:sub(at, stop - 1)
    if text:sub(stop, stop) == '"' then return result, stop + 1 end
    local letter = text:sub(stop + 1, stop + 1)
    if letter == "u" then
      result, at = result .. utf8.char(tonumber(text:sub(stop + 2, stop + 5), 16) or fail(stop)), stop + 6
    else
      result, at = result .. (ESCAPES[letter] or letter), stop + 2
    end
  end
end

local function skipSeparators(text, at)
  return text:find("[^%s,:]", at) or fail(at)
end

local function readValue(text, at)
  local first = text:sub(at, at)
  if first == '"' then return readString(text, at) end
  if first ~= "[" and first ~= "{" then
    local word = text:match("^[%w.+-]+", at) or fail(at)
    return tonumber(word) or WORDS[word], at + #word
  end

  local result, last, count = {}, first == "[" and "]" or "}", 0
  at = skipSeparators(text, at + 1)
  while text:sub(at, at) ~= last do
    count = count + 1
    local key = count
    if first == "{" then key, at = readString(text, at) end
    result[key], at = readValue(text, skipSeparators(text, at))
    at = skipSeparators(text, at)
  end
  return result, at + 1
end

return function(text)
  return (readValue(text, skipSeparators(text, 1)))
end
