#include "tests/sandbox/harness/language_probes.hpp"

namespace judge::test {
namespace {

constexpr const char* probe_in_go = R"probe(package main

import ("bufio"; "fmt"; "os"; "sort"; "time")

var kept []byte

func deep(n int) int { if n == 0 { return 0 }; return deep(n-1) + 1 }
func fill(mib int) { kept = nil; kept = make([]byte, mib<<20); for i := 0; i < len(kept); i += 4096 { kept[i] = 1 } }
func main() {
	var order string
	fmt.Fscan(bufio.NewReader(os.Stdin), &order)
	sort.Ints(nil)
	switch order {
	case "spin": for {}
	case "hog": fill(400)
	case "vast": kept = make([]byte, 1<<40)
	case "fill": for i := 0; i < 8; i++ { fill(40) }
	case "abort": panic("no")
	case "deep": deep(500000)
	case "endless": deep(-1)
	case "wrong": fmt.Print("not ")
	default: time.Sleep(time.Millisecond)
	}
	fmt.Println("ok")
}
)probe";

constexpr const char* probe_in_javascript = R"probe(const deep = (n) => (n === 0 ? 0 : deep(n - 1) + 1);
const fill = (mib) => Array.from({ length: mib }, () => new Array(1 << 17).fill(0.5));
require('readline').createInterface({ input: process.stdin }).once('line', (order) => {
  while (order === 'spin');
  if (order === 'hog') fill(400);
  if (order === 'vast') new Uint8Array(2 ** 31).fill(1);
  for (let i = 0; order === 'fill' && i < 8; i++) fill(40);
  if (order === 'abort') throw new Error('no');
  if (order === 'deep') deep(500000);
  if (order === 'endless') deep(-1);
  if (order === 'pass' && require('fs').readFileSync('/dev/stdin', 'utf8').trim() !== order) process.exit(1);
  console.log(order === 'wrong' ? 'not ok' : 'ok');
});
)probe";

constexpr const char* probe_in_kotlin = R"probe(package contest
var kept = ByteArray(0)
fun deep(n: Int): Int = if (n == 0) 0 else deep(n - 1) + 1
fun main() {
    when (readLine()!!) {
        "spin" -> while (true) {}
        "hog" -> kept = ByteArray(400 shl 20)
        "vast" -> LongArray(2000000000)
        "fill" -> repeat(8) { kept = ByteArray(40 shl 20) }
        "abort" -> error("no")
        "deep" -> deep(500000)
        "endless" -> deep(-1)
        "wrong" -> print("not ")
    }
    println(listOf("o", "k").joinToString(""))
}
)probe";

constexpr const char* probe_in_csharp = R"probe(using System;
using System.Linq;
using System.Numerics;
class Puppet {
    static byte[] kept;
    static int Deep(int n) { return n == 0 ? 0 : Deep(n - 1) + 1; }
    static void Fill(int mib) { kept = null; kept = new byte[mib << 20]; for (int i = 0; i < kept.Length; i += 4096) kept[i] = 1; }
    static void Main() {
        string order = Console.ReadLine();
        while (order == "spin") {}
        if (order == "hog") Fill(400);
        if (order == "vast") Console.Write(new long[1 << 20, 1 << 20].Length);
        for (int i = 0; order == "fill" && i < 8; i++) Fill(40);
        if (order == "abort") { kept = null; kept[0] = 1; }
        if (order == "deep") Deep(500000);
        if (order == "endless") Deep(-1);
        var thread = new System.Threading.Thread(() => { GC.Collect(); Deep(1000); }, 64 << 20);
        thread.Start();
        thread.Join();
        Console.WriteLine(order == "wrong" || BigInteger.Pow(2, order.Count()).IsOne || 0.5.ToString() != "0.5" ? "not ok" : "ok");
    }
}
)probe";

constexpr const char* probe_in_pascal = R"probe(program puppet;
uses math, sysutils;
var order: string; kept: array of byte; i: longint;
function deep(n: longint): longint; begin if n = 0 then deep := 0 else deep := deep(n - 1) + 1 end;
procedure fill(mib: int64); begin setlength(kept, 0); setlength(kept, mib shl 20) end;
begin
  readln(order);
  while order = 'spin' do;
  if order = 'hog' then fill(400);
  if order = 'vast' then fill(1 shl 20);
  if order = 'fill' then for i := 1 to 8 do fill(40);
  if order = 'abort' then i := strtoint(order);
  if order = 'deep' then deep(500000);
  if order = 'endless' then deep(-1);
  if order = 'wrong' then write('not ');
  writeln('ok')
end.
)probe";

constexpr const char* probe_in_haskell = R"probe(import Control.Monad
import Data.Array.IO
import qualified Data.Map as Map
deep :: Int -> Int
deep n = if n == 0 then 0 else deep (n - 1) `div` 2 + n
fill :: Int -> IO ()
fill mib = (newArray (1, mib * 131072) 1 :: IO (IOUArray Int Int)) >>= (`readArray` 1) >>= (`when` print 0) . (/= 1)
main = do
  order <- getLine
  case order of
    "spin" -> print (until (< 0) (\n -> (n + 1) `mod` 7) (length order))
    "hog" -> fill 400
    "vast" -> fill 500000
    "fill" -> replicateM_ 8 (fill 40)
    "abort" -> print (Map.singleton "" 0 Map.! order)
    "deep" -> deep 500000 `seq` return ()
    "endless" -> print (deep (-1))
    "wrong" -> putStr "not "
    _ -> return ()
  putStrLn "ok"
)probe";

constexpr const char* probe_in_ocaml = R"probe(let rec deep n = if n = 0 then 0 else deep (n - 1) + 1
let fill mib = ignore (Sys.opaque_identity (Array.init mib (fun _ -> Bytes.make (1 lsl 20) 'x')))
let () =
  (match List.hd (Str.split (Str.regexp " ") (read_line ())) with
   | "spin" -> while true do () done
   | "hog" -> fill 400
   | "vast" -> ignore (Bytes.make (1 lsl 40) 'x')
   | "fill" -> for _ = 1 to 8 do fill 40 done
   | "abort" -> failwith "no"
   | "deep" -> assert (deep 500000 > 0)
   | "endless" -> print_int (deep (-1))
   | "wrong" -> print_string "not "
   | _ -> ());
  print_endline "ok"
)probe";

constexpr const char* probe_in_ruby = R"probe(require 'prime'
require 'set'
def deep(n) = n == 0 ? 0 : deep(n - 1) + 1
def fill(mib) = Array.new(mib) { 'x' * (1 << 20) }.size
case gets.chomp
when 'spin' then loop {}
when 'hog' then fill(400)
when 'vast' then puts 'x' * (1 << 40)
when 'fill' then 8.times { fill(40) }
when 'abort' then raise 'no'
when 'deep' then deep(500_000)
when 'endless' then deep(-1)
when 'wrong' then print 'not '
end
puts Thread.new { 'ok' }.value
)probe";

}  // namespace

std::vector<LanguageProbe> language_probes() {
    return {{.language = "go", .file = "a_windows_test.go", .source = probe_in_go},
            {.language = "javascript", .file = "-e.js", .source = probe_in_javascript},
            {.language = "kotlin", .file = "1 a.kt", .source = probe_in_kotlin},
            {.language = "csharp", .file = "@a b.cs", .source = probe_in_csharp},
            {.language = "pascal", .file = "System.pas", .source = probe_in_pascal},
            {.language = "haskell", .file = "Data.Map.hs", .source = probe_in_haskell},
            {.language = "ocaml", .file = "list.ml", .source = probe_in_ocaml},
            {.language = "ruby", .file = "set.rb", .source = probe_in_ruby}};
}

}  // namespace judge::test
