each_state;by(key)
