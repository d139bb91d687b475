-- For wrk: posts the lines of a file in turn, and starts again at the end.
local requests, sent = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, {["Content-Type"] = "application/json"}, line)
  end
end

function request()
  sent = sent % #requests + 1
  return requests[sent]
end
