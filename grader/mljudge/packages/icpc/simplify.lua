-- A pandoc filter that reduces a document to what our Markdown can say, and keeps every word.

if PANDOC_VERSION < "2.17" then os.exit(17) end

local function markdown(text)
  return pandoc.RawInline("markdown", text)
end

local function formula(math)
  local text = math.text:gsub("([^\\])%%[^\n]*", "%1"):gsub("([^\\])%$", "%1"):gsub("%s+", " ")
  local dollars = math.mathtype == "DisplayMath" and "$$" or "$"
  text = text:gsub("\\$", "\\ ")
  return text:match("%S") and markdown(dollars .. text .. dollars) or {}
end

-- A row of a Markdown table is one line, which every bare bar divides.
local function one_line(blocks)
  return pandoc.utils.blocks_to_inlines(blocks, { pandoc.Space() }):walk({
    LineBreak = pandoc.Space,
    RawInline = function(raw) return markdown((raw.text:gsub("|", "\\|"))) end,
    Code = function(code) return pandoc.Code((code.text:gsub("%s+", " "):gsub("|", "\\|"))) end,
  })
end

local function simple_table(whole)
  local rows, covered = pandoc.List(), {}
  local function add(source)
    for _, row in ipairs(source) do
      local cells, at = pandoc.List(), #rows + 1
      for _, cell in ipairs(row.cells) do
        while (covered[#cells + 1] or 0) >= at do cells:insert({}) end
        for part = 1, cell.col_span do
          cells:insert(part == 1 and { pandoc.Plain(one_line(cell.contents)) } or {})
          covered[#cells] = at + cell.row_span - 1
        end
      end
      rows:insert(cells)
    end
  end
  add(whole.head.rows)
  for _, body in ipairs(whole.bodies) do
    add(body.head)
    add(body.body)
  end
  add(whole.foot.rows)
  local aligns, widths = {}, {}
  for _, row in ipairs(rows) do
    for column = 1, #row do
      aligns[column], widths[column] = (whole.colspecs[column] or { "AlignDefault" })[1], 0
    end
  end
  if #aligns == 0 then return whole.caption.long end
  local header = rows:remove(1)
  local simple = pandoc.utils.from_simple_table(pandoc.SimpleTable({}, aligns, widths, header, rows))
  return { simple, table.unpack(whole.caption.long) }
end

local function figure(whole)
  return whole.content .. whole.caption.long
end

-- What is typed, such as a word to print, has straight quotes.
local function code(whole)
  whole.text = whole.text:gsub("‘", "`"):gsub("’", "'"):gsub("“", '"'):gsub("”", '"')
  return whole
end

local function image(whole)
  whole.src = whole.src:gsub("[ ()<>]", function(char) return ("%%%02X"):format(char:byte()) end)
  return whole
end

-- References are to pages that are not there; their text stays.
local function link(whole)
  return whole.target:sub(1, 1) == "#" and whole.content or nil
end

-- The page's own title is the only heading of the first level.
local function heading(whole)
  whole.level = math.max(whole.level, 2)
  return whole
end

local function emphasis(whole)
  return pandoc.Emph(whole.content)
end

return {
  { Math = formula, Code = code, Image = image, Link = link, Header = heading },
  { SmallCaps = emphasis, Underline = emphasis },
  { Table = simple_table, Figure = figure },
}
