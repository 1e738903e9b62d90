# A comment
uniform(-1,1)
by(x);by(x,key)
key=a:b=constant(2)
same("x=(0,0) key=no",key=no)
