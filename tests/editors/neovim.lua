-- Edits a program in Neovim, whose own client talks to `gridlog lsp`. See .ci/editors.

-- Only a test that is going to fail waits this long, in milliseconds.
local PATIENCE = 60000

local folder = vim.fn.tempname()
vim.fn.mkdir(folder, "p")
vim.env.XDG_CACHE_HOME = folder .. "/.cache"
vim.fn.writefile({
  ":- module(lib, [twice/2]).",
  "%! twice(+N, -M) is det.",
  "%  M is double N.",
  "twice(N, M) :- M is 2 * N.",
}, folder .. "/lib.pl")

local function expect(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect(found) .. " is not " .. vim.inspect(wanted))
end

local function wait_for(what, condition)
  assert(vim.wait(PATIENCE, condition, 10), "never saw " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function go_to(word)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(word, "c") > 0, "no " .. word)
end

local function ask(method, more)
  local position = vim.lsp.util.make_position_params(0, "utf-16")
  local parameters = vim.tbl_extend("force", position, more or {})
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, PATIENCE))
  return assert(reply.result, vim.inspect(reply))
end

local function marked()
  return vim.tbl_map(function(found)
    return line(found.lnum + 1):sub(found.col + 1, found.end_col)
  end, vim.diagnostic.get(0))
end

local function session()
  vim.cmd("edit " .. folder .. "/main.pl")
  local main = vim.api.nvim_get_current_buf()
  local client = (vim.lsp.start or vim.lsp.start_client)({
    cmd = { "gridlog", "lsp" },
    root_dir = folder,
    -- The requests below are made by hand, in the protocol's default.
    capabilities = vim.tbl_extend("force", vim.lsp.protocol.make_client_capabilities(), {
      general = { positionEncodings = { "utf-16" } },
    }),
  })
  vim.lsp.buf_attach_client(main, client)

  -- The file is never saved, and the emoji takes two of the protocol's columns.
  vim.fn.setline(1, { ":- use_module(lib).", "main(L) :- twice(1, X), print('😀'), lenght(L, X)." })
  wait_for("a diagnostic", function() return #marked() > 0 end)
  expect(marked(), { "lenght(L, X)" })

  go_to("lenght")
  local here = vim.lsp.util.make_range_params(0, "utf-16").range
  local fix = ask("codeAction", { range = here, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
  expect(line(2), "main(L) :- twice(1, X), print('😀'), length(L, X).")
  wait_for("the diagnostic go", function() return #marked() == 0 end)

  go_to("twice")
  assert(ask("hover").contents.value:find("M is double N.", 1, true), "hover has no comment")
  expect(#ask("references", { context = { includeDeclaration = true } }), 3)
  go_to("ice")
  expect(ask("completion")[1].label, "twice")
  expect(ask("documentSymbol")[1].name, "main/1")

  vim.lsp.buf.rename("double")
  wait_for("the new name", function() return line(2):find("double") ~= nil end)
  local library = vim.fn.bufnr(folder .. "/lib.pl")
  expect(vim.fn.getbufline(library, 1, 2), {
    ":- module(lib, [double/2]).",
    "%! double(+N, -M) is det.",
  })

  vim.fn.append("$", "puzzle(S) :- sudoku(9, s1, S).")
  go_to("sudoku")
  vim.lsp.buf.definition()
  wait_for("the bundled rule", function() return vim.api.nvim_get_current_buf() ~= main end)
  expect({ vim.fn.expand("%:t"), line(".") }, { "backtrack.pl", "sudoku(Base, Puzzle, Solution) :-" })
end

local has_passed, fault = xpcall(session, debug.traceback)
io.stderr:write("\n", has_passed and "Neovim: passed" or fault, "\n")
vim.cmd(has_passed and "qall!" or "cquit")
